autocmd BufRead,BufNewFile *.[mM][iI][rR] set filetype=mirror
autocmd BufRead,BufNewFile *.design setfiletype dosini
