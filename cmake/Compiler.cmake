if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
option(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE "Optimise releases at link time" ON)
# Checked is what the tests use: assertions on, and fast enough to play matches under a sanitizer.
set(CMAKE_C_FLAGS_CHECKED "-O1 -g1 -fno-omit-frame-pointer")

add_compile_definitions(_GNU_SOURCE MIRROR44_VERSION="${PROJECT_VERSION}")

# A fused multiply-add rounds differently, and matches must agree on every machine.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wundef -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wimplicit-fallthrough)
if(MIRROR44_STRICT)
    add_compile_options(-Werror)
endif()

if(MIRROR44_SANITIZE)
    add_compile_options(-fsanitize=${MIRROR44_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${MIRROR44_SANITIZE})
endif()
