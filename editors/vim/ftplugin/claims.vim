if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:# commentstring=#\ %s
" :make certifies this file, and lists its errors and the claims that need attention.
setlocal makeprg=lemmacert\ certify\ %:S
let &l:errorformat = '%f:%l:%c: %m,%f:%l: %m'

let b:undo_ftplugin = 'setlocal comments< commentstring< makeprg< errorformat<'
