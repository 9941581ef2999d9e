# shellcheck shell=bash
# Sourced by the recipes: where things are, and third-party inputs from Maven at fixed versions.

home=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck disable=SC2034 # For the recipes.
jitlake=$home/jitlake
jdk_bin=${JAVA_HOME:+$JAVA_HOME/bin/}
downloads=$home/.tools/artifacts

# fetch GROUP:ARTIFACT:VERSION[:jar:CLASSIFIER] prints the path of that jar.
fetch() {
  local artifact version classifier
  IFS=: read -r _ artifact version _ classifier <<<"$1"
  local jar=$downloads/$artifact-$version${classifier:+-$classifier}.jar
  if [[ ! -f $jar ]]; then
    (cd "$home" && mvn -B -q -N -Dstyle.color=never dependency:copy -Dartifact="$1" -DoutputDirectory="$downloads") >&2 || return
  fi
  echo "$jar"
}

# unpack_javac_input DIR fills DIR with a library for javac to compile: its sources in src/, listed in sources.txt.
unpack_javac_input() {
  local jar
  jar=$(fetch org.apache.commons:commons-lang3:3.18.0:jar:sources) || return
  mkdir -p "$1/src"
  (cd "$1/src" && "${jdk_bin}jar" xf "$jar" org)
  (cd "$1" && find src -name '*.java' | LC_ALL=C sort >sources.txt)
}

# find_dotnet succeeds if jitlake will find a .NET: the user's own, or else the one that .ci/run installs.
find_dotnet() {
  [[ -x ${DOTNET_ROOT:-}/dotnet ]] || command -v dotnet >/dev/null ||
    { [[ -x $home/.tools/dotnet/lib/dotnet/dotnet ]] && export DOTNET_ROOT=$home/.tools/dotnet/lib/dotnet; }
}
