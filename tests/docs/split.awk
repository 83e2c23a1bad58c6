# Cuts a page into files in the directory `pieces`, and prints the steps of tests/docs/check for them.

function quoted(text) {
  gsub(/'/, "'\"'\"'", text)
  return "'" text "'"
}

function start(step, argument) {
  close(file)
  file = pieces "/" NR
  printf "" > file
  if (step != "") print step, NR, quoted(argument)
}

function open_block(language, name) {
  if (language == "") {
    print "complain", NR, quoted("name this block's language: claims, console, sh, text...")
  }
  if (language == "claims") start(name == "" ? "certify_claims" : "save_as", name)
  else start(name == "" ? "" : "compare_with", name)
  is_transcript = language == "console"
  command = ""
}

function transcript_line(line) {
  if (is_continued) {
    print line > file
  } else if (line ~ /^> / && file == command) {
    print substr(line, 3) > file
  } else if (line ~ /^\$ /) {
    start("run_command")
    command = file
    print substr(line, 3) > file
  } else {
    if (command == "") print "complain", NR, quoted("a transcript starts with `$ `")
    if (file == command) close(file)
    file = (command == "" ? file : command ".out")
    print line > file
    return
  }
  is_continued = line ~ /\\$/
}

function links(line,    link, parts, spans, count, i) {
  count = split(line, spans, "`")
  for (i = 2; i < count; i += 2) {
    if (spans[i] ~ /^[a-z]+\/[a-z0-9_.\/-]*$/) print "find_path", NR, quoted(spans[i])
  }
  gsub(/`[^`]*`/, "", line)
  while (match(line, /\]\([^) ]+|src="[^"]+/)) {
    link = substr(line, RSTART, RLENGTH)
    line = substr(line, RSTART + RLENGTH)
    sub(/^(\]\(|src=")/, "", link)
    split(link, parts, "#")
    if (link !~ /^[a-z]+:/) print "follow_link", NR, quoted(parts[1]), quoted(parts[2])
  }
}

/^ *```/ {
  in_block = !in_block
  indent = index($0, "`")
  if (in_block) open_block(substr($1, 4), $2)
  next
}
!in_block { links($0) }
in_block && is_transcript { transcript_line(substr($0, indent)) }
in_block && !is_transcript { print substr($0, indent) > file }
END { if (in_block) print "complain", NR, quoted("a block is not closed") }
