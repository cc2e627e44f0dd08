# Read by the launchers. Sets $java, or exits: an older one would only complain of an option.
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
case $("$java" --full-version 2>/dev/null) in
  *" 2"[5-9]* | *" "[3-9][0-9]*) ;;
  *)
    echo "Tealwake needs Java 25 or later. Install it, or set JAVA_HOME to where it is." >&2
    exit 2
    ;;
esac
