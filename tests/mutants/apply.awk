# Reads the tables of mutants, from the root of the project, and prints a line for each: its name,
# test program and filter. Fails if one no longer fits the source, or a rule has none.
# With -v copy=DIR it also writes each source file there, with all its mutants behind a switch.

function complain(message) {
  print message >"/dev/stderr"
  failed = 1
}

function read_source(file,  line) {
  if (file in source) return
  source[file] = ""
  while ((getline line <file) > 0) source[file] = source[file] line "\n"
  close(file)
}

# Matches the text however it is laid out.
function pattern_of(text) {
  gsub(/[][\\^$.|?*+(){}]/, "\\\\&", text)
  gsub(/\\\(|,/, "& ", text)
  gsub(/ +/, "[ \n]*", text)
  return text
}

# Notes what to insert around the marked expression. Its text stays, so mutants may nest.
function place(name, marked, replacement,  part, rest, start) {
  if (split(marked, part, "@") != 3) return complain(name ": mark one expression, as in @x@")
  if (!match(source[file], pattern_of(part[1] part[2] part[3])))
    return complain(name ": its text is no longer in " file)
  start = RSTART
  rest = substr(source[file], start)
  if (match(substr(rest, RLENGTH + 1), pattern_of(part[1] part[2] part[3])))
    return complain(name ": its text is in " file " twice")
  if (part[1] != "") {
    match(rest, "^" pattern_of(part[1]))
    start += RLENGTH
  }
  match(substr(source[file], start), "^" pattern_of(part[2]))
  before[file, start] = before[file, start] "(is_mutant(\"" name "\") ? (" replacement ") : ("
  before[file, start + RLENGTH] = "))" before[file, start + RLENGTH]
}

function write_copy(file,  out, i) {
  out = copy "/" file
  print "#include \"tests/mutants/switch.h\"" >out
  for (i = 1; i <= length(source[file]); i++)
    printf "%s%s", ((file, i) in before ? before[file, i] : ""), substr(source[file], i, 1) >out
  close(out)
}

function require_a_mutant_of_each_rule(  line, word) {
  while ((getline line <"kernel/rules/rule.h") > 0) {
    if (line ~ /^ +X\(/ && split(line, word, /[(,]/) && !(word[2] in families))
      complain("the rule " word[2] " has no mutant: add one to tests/mutants/rules.mutants")
  }
}

/^(#|$)/ { next }
$1 == "file" { read_source(file = $2); next }
$1 == "test" { test = $2 " " $3; next }
{
  if (split(substr($0, length($1) + 2), side, / => /) != 2 || names[$1]++)
    complain(FILENAME ":" FNR ": it needs a new name, a text, => and a replacement")
  place($1, side[1], side[2])
  families[substr($1, 1, index($1, "/") - 1)]
  print $1, test
}

END {
  require_a_mutant_of_each_rule()
  if (failed) exit 1
  if (copy != "") for (file in source) write_copy(file)
}
