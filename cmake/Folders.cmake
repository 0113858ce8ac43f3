# Each folder, and what it may use.

mirror44_folder(base common/base PkgConfig::glib PkgConfig::inih PkgConfig::jansson PkgConfig::protobuf
                PkgConfig::zstd PkgConfig::xxhash Threads::Threads m)
mirror44_folder(rules common/rules base)
mirror44_folder(script common/script rules)
# Left alone, the compiler copies two of the interpreter's slots with one load, which stalls; and at link time
# it inlines so much that the instruction pointer loses its register.
set_source_files_properties(common/script/vm/interpreter.c PROPERTIES
                            COMPILE_OPTIONS "-fno-tree-slp-vectorize;-fno-lto")
mirror44_folder(colony common/colony script PkgConfig::zip)
mirror44_folder(room common/room base)

mirror44_folder(maps maps rules)
mirror44_folder(missions missions maps colony room)
mirror44_folder(protocol protocol colony room PkgConfig::enet PkgConfig::sodium)
mirror44_folder(lobby lobby room)

mirror44_folder(nav server/nav maps)
mirror44_folder(sim server/sim nav)
mirror44_folder(behaviour server/behaviour sim missions)
mirror44_folder(match server/match behaviour protocol)
mirror44_folder(host server/host match lobby PkgConfig::sqlite PkgConfig::httpd)
mirror44_folder(admin server/admin protocol)
mirror44_folder(lab server/lab match lobby PkgConfig::png)

mirror44_program(mirror44-server server/host/main.c host server)
mirror44_program(mirror44-admin server/admin/main.c admin server)
mirror44_program(mirror44-lab server/lab/main.c lab server)

if(MIRROR44_CLIENT)
    mirror44_folder(audio client/audio base PkgConfig::sdl PkgConfig::mixer PkgConfig::alsa)
    mirror44_folder(render client/render maps protocol audio PkgConfig::sdl PkgConfig::pango)
    mirror44_folder(ui client/ui render audio)
    mirror44_folder(settings client/settings base PkgConfig::sdl)
    mirror44_folder(editor client/editor ui colony)
    mirror44_folder(screens client/screens missions editor settings lobby)
    mirror44_program(mirror44 client/main.c screens client)
endif()
