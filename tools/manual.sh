#!/bin/sh
# Prints the man page, which is made of the program's own help. Usage: manual.sh PROGRAM
set -e
program=$1

# Help is made of usage lines, headings, prose, and indented entries: a term, a gap and a meaning.
as_roff() {
    sed 's/\\/\\e/g; s/-/\\-/g' | sed "s/'/\\\\(aq/g" | awk '
        function entry(term, meaning) {
            print ".TP\n\\fB" term "\\fR"
            if (meaning != "") print "\\&" meaning
            fresh = 1
        }
        function words(text) { sub(/^ +/, "", text); sub(/ +$/, "", text); return text }
        /^$/ { fresh = 1; commands = 0; next }
        /^(Usage|Example): / { print /^Usage/ ? ".nf" : ".PP\nExample:\n.nf"; sub(/^[^ ]* /, "    "); commands = 1 }
        commands && /^    / { if (commands++ > 1) print ".nf"; print "\\fB" words($0) "\\fR\n.fi"; fresh = 1; next }
        /^    / { print "\\&" words($0); next }
        /^  / && match($0, /[^ ]  +[^ ]/) { entry(words(substr($0, 1, RSTART)), words(substr($0, RSTART + 1))); next }
        /^  \\-/ { entry(words($0), ""); next }
        { if (fresh) print ".PP"; print "\\&" words($0); fresh = 0 }'
}

overview=$("$program" --help)
cat <<END
.TH REDOUBT 1 "" "$("$program" --version)" "User Commands"
.nh
.ad l
.SH NAME
redoubt \\- solve robust Markov decision processes, and run experiments on them
.SH SYNOPSIS
END
echo "$overview" | as_roff

for command in $(echo "$overview" | awk '/^  [a-z]/ { print $1 }'); do
    help=$("$program" "$command" --help)
    echo ".SH REDOUBT $command" | tr '[:lower:]' '[:upper:]'
    echo "$help" | as_roff
done

cat <<'END'
.SH ENVIRONMENT
.TP
.B REDOUBT_PLUGIN_PATH
Folders, separated by colons, in which a set is sought before the shipped ones.
.SH EXIT STATUS
0 success, 1 bad input or a failure, 2 bad usage, 3 not certified or interrupted.
.SH SEE ALSO
.BR gnuplot (1),
.BR lua5.4 (1),
and the manual in
.IR PREFIX/share/doc/redoubt .
END
