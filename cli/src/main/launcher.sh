# shellcheck shell=bash
# Sourced by every launcher, once it has set $home: finds the JDK, prepares a quick start, and starts jitlake.
# It keeps to what macOS has: bash 3.2, BSD tools and no flock.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
vm_options=${BASH_SOURCE[0]%/*}/vm.options
# shellcheck source=cli/src/main/memory.sh
source "${BASH_SOURCE[0]%/*}/memory.sh"
find_memory
choose_memory

# A JVM that Ctrl-C stops exits as if by itself, and bash would go on to the next step.
trap 'exit 130' INT

# fail MESSAGE [STATUS]
fail() {
  echo "jitlake: $1" >&2
  exit "${2:-1}"
}

# Sets $jdk_build, such as 17.0.15+6, and $jdk_release, such as 17. This option of java starts no VM.
find_jdk() {
  local pattern='full version "((1\.)?([0-9]+)[^"]*)"'
  [[ $("$java" -fullversion 2>&1) =~ $pattern ]] ||
    fail "needs a JDK 17 or later on the PATH or in JAVA_HOME, and could not run $java"
  jdk_build=${BASH_REMATCH[1]//[^A-Za-z0-9.+-]/_}
  jdk_release=${BASH_REMATCH[3]}
  ((jdk_release >= 17)) || fail "needs a JDK 17 or later, and $java is $jdk_release; set JAVA_HOME to a newer one"
}

# asks_for_spark ARGUMENT... stops at "--", after which the arguments are a captured program's.
asks_for_spark() {
  while [[ $# -gt 0 && $1 != -- ]]; do
    case $1=${2:-} in --engine=[Ss][Pp][Aa][Rr][Kk] | --engine=[Ss][Pp][Aa][Rr][Kk]=*) return ;; esac
    shift
  done
  return 1
}

# forget_last_night ARGUMENT... deletes the latest summary if the command is nightly. The program does so too, but a night
# can fail before that: in the build, in starting the JVM, or on an unknown option.
forget_last_night() {
  local summary=
  [[ ${1:-} != --verbose ]] || shift
  [[ ${1:-} == nightly ]] || return 0
  while (($#)); do
    case $1 in
      -h | --help) return 0 ;;
      --out) summary=${2:+$2/summary.json} ;;
      --out=?*) summary=${1#*=}/summary.json ;;
    esac
    shift
  done
  [[ ! -f $summary ]] || { [[ ! -L $summary ]] && rm -f -- "$summary" || : >"$summary"; } 2>/dev/null || true
}

# ensure FOLDER TEST ACTION runs ACTION unless TEST holds. Of several runs at once, one does and the others wait for it.
# It fails if ACTION does, or if FOLDER, where the lock lies, cannot be written.
ensure() {
  ! "$2" || return 0
  { mkdir -p "$1" && : >>"$1/launcher.lock"; } 2>/dev/null || return
  {
    if command -v flock >/dev/null; then flock 9; else perl -e 'flock STDIN, 2 or exit 1' <&9; fi &&
      { "$2" || "$3" >&2 </dev/null 9>&-; }
  } 9>>"$1/launcher.lock"
}

# vm_for LIB sets $vm to the command that starts a JVM on the jars in LIB.
vm_for() {
  [[ $1 != *:* ]] || fail "$1: Java cannot load classes from a path with a colon in it"
  vm=("$java" "@$vm_options" ${collector[@]+"${collector[@]}"} ${heap[@]+"${heap[@]}"} -Djitlake.home="${home:?}" -cp "$1/*")
  # Protobuf, under the tree models, still calls sun.misc.Unsafe.
  ((jdk_release < 23)) || vm+=(--sun-misc-unsafe-memory-access=allow)
}

# install_jars FOLDER JAR... copies the jars to FOLDER/lib, with DuckDB's native library taken out of its own.
install_jars() {
  local lib=$1/lib
  shift
  vm_for "$lib"
  rm -rf "$lib" && mkdir -p "$lib" && cp "$@" "$lib" && chmod u+w "$lib"/* &&
    "${vm[@]}" dev.jitlake.cli.NativeLibrary "$lib"/duckdb_jdbc-*.jar
}

has_class_archive() {
  [[ -e $classes ]]
}

# A trial run archives the classes that it loads, which shortens the start-up of every later one on the same JDK.
# Where that fails, an empty file keeps later runs from trying again.
archive_classes() {
  local trial=${classes%/*}/trial
  [[ ! -t 2 ]] || echo "jitlake: preparing a quick start (once for each JDK)"
  rm -rf "$trial" && mkdir "$trial" || return
  # Bash runs a trap only once the trial's JVM has ended, so nothing writes to the folder afterwards.
  trap 'rm -rf "$trial"; exit 130' INT
  trap 'rm -rf "$trial"; exit 143' TERM
  "${vm[@]}" -XX:TieredStopAtLevel=1 -XX:ArchiveClassesAtExit="$trial/classes.jsa" dev.jitlake.cli.Main \
    demo --lake "$trial/lake" --out "$trial/report.html" >/dev/null 2>&1 &&
    mv "$trial/classes.jsa" "$classes"
  [[ -e $classes ]] || : >"$classes"
  rm -rf "$trial"
  trap 'exit 130' INT
  trap - TERM
}

# use_installed FOLDER sets $vm for what install_jars put there, with a class archive unless the folder is read-only.
use_installed() {
  vm_for "$1/lib"
  classes=$1/classes-$jdk_build.jsa
  ensure "$1" has_class_archive archive_classes || true
  [[ ! -s $classes ]] || vm+=(-XX:SharedArchiveFile="$classes")
}

# run_jitlake ARGUMENT... replaces this shell with $vm.
run_jitlake() {
  [[ ! -t 1 ]] || vm+=(-Djitlake.stdout.terminal=true)
  [[ ! -t 2 ]] || vm+=(-Djitlake.stderr.terminal=true)
  # shellcheck disable=SC2086 # JITLAKE_JAVA_OPTS is a list of words.
  exec "${vm[@]}" ${JITLAKE_JAVA_OPTS:-} dev.jitlake.cli.Main "$@"
}

# Under a locale that is not UTF-8, as in cron, a JVM on Linux cannot open a path with other than ASCII in it.
[[ $OSTYPE == darwin* || $(locale charmap 2>/dev/null) == UTF-8 ]] || export LC_ALL=C.UTF-8
