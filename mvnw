#!/bin/sh
# Runs the installed Maven if it is 3.10 or later, else a pinned one from Apache's release archive.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
if mvn -B --version 2>/dev/null | grep -Eq 'Apache Maven (3\.[1-9][0-9]|[4-9])\.'; then
  exec mvn "$@"
fi
home=$("${JAVA_HOME:+$JAVA_HOME/bin/}java" "$root/.mvn/FetchMaven.java")
exec sh "$home/bin/mvn" "$@"
