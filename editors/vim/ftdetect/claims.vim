autocmd BufNewFile,BufRead *.claims setfiletype claims
