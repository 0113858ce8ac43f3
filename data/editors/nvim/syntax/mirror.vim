" Mirror, the language of Mirror-44.
if exists("b:current_syntax")
  finish
endif

syntax keyword mirrorKeyword and as break class const continue div else enum fn for if in init let match not or return
syntax keyword mirrorKeyword self super var while
syntax keyword mirrorCommand await forward
syntax keyword mirrorConstant true false nil
syntax keyword mirrorType int num bool string Vec

syntax match mirrorType /\<[[:upper:]]\k*/
syntax match mirrorCall /\<\K\k*\ze(/
" These are keywords only where another word follows.
syntax match mirrorKeyword /\.\@1<!\<\%(module\|event\|algorithm\|on\|private\|override\)\ze\s\+\k/
syntax match mirrorCommand /\.\@1<!\<\%(start\|interrupt\|send\|within\)\ze\s\+\k/
syntax match mirrorCommand /\%()\s\+\)\@8<=to\ze\s\+\k/
syntax match mirrorNumber /\<\d\w*\%(\.\d\w*\)\=\%([eE]\@1<=[-+]\d\+\)\=/

syntax region mirrorString start=/"/ end=/"\|$/ contains=mirrorInterpolation,mirrorEscape
syntax region mirrorInterpolation matchgroup=Special start=/{/ end=/}\|$/ contained contains=TOP
syntax match mirrorEscape /\\u{\x\+}\|\\.\|{{\|}}/ contained
syntax match mirrorComment "//.*" contains=@Spell
syntax region mirrorComment start="/\*" end="\*/" contains=@Spell

highlight default link mirrorKeyword Keyword
highlight default link mirrorCommand Statement
highlight default link mirrorConstant Constant
highlight default link mirrorType Type
highlight default link mirrorCall Function
highlight default link mirrorNumber Number
highlight default link mirrorString String
highlight default link mirrorEscape SpecialChar
highlight default link mirrorComment Comment

let b:current_syntax = "mirror"
