# shellcheck shell=bash
# Sourced by a script that defines usage, default_recipes and a function recipe_NAME for each of its recipes.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# capture RUNTIME FOLDER OPTION... goes on after a failure, since the other captures do not depend on this one.
capture() {
  local runtime=$1 folder=$2 java=()
  shift 2
  [[ $runtime != hotspot || -z ${JAVA_HOME:-} ]] || is_given --java || java=(--java "$JAVA_HOME")
  echo "== $folder" >&2
  "$jitlake" capture "$runtime" --out "$out/$folder" ${options[@]+"${options[@]}"} ${java[@]+"${java[@]}"} "$@" || status=$?
  ((status != 2)) || exit 2
}

is_given() {
  [[ " ${options[*]-}" == *" $1"* ]]
}

# with_library ARTIFACT COMMAND... runs COMMAND... FOLDER --jar JAR, with the jar's dependencies.
with_library() {
  local jackson=com.fasterxml.jackson.core jar dependency dependencies=() classpath=()
  case $1 in
    *:guava:*) dependencies=(com.google.guava:failureaccess:1.0.3) ;;
    *:jackson-databind:*) dependencies=("$jackson:jackson-core:${1##*:}" "$jackson:jackson-annotations:2.21") ;;
  esac
  jar=$(fetch "$1")
  for dependency in ${dependencies[@]+"${dependencies[@]}"}; do
    classpath+=(--classpath "$(fetch "$dependency")")
  done
  "${@:2}" "libraries/$(basename "$jar" .jar)" --jar "$jar" ${classpath[@]+"${classpath[@]}"}
}

# capture_javac FOLDER OPTION... captures javac at work on a library.
capture_javac() {
  local input=$downloads/javac-input
  unpack_javac_input "$input"
  cd "$input" || return
  capture hotspot "$@" -- javac -nowarn -encoding UTF-8 -d classes @sources.txt
}

# follow_recipes DIR [RECIPE]... [-- OPTION...]
follow_recipes() {
  local recipe recipes=()
  [[ $# -gt 0 && $1 != -* ]] || usage
  mkdir -p "$1"
  out=$(readlink -f "$1")
  shift
  while [[ $# -gt 0 && $1 != -- ]]; do
    declare -F "recipe_$1" >/dev/null || usage
    recipes+=("$1")
    shift
  done
  options=("${@:2}")
  # shellcheck disable=SC2154 # The script sets it.
  ((${#recipes[@]})) || recipes=("${default_recipes[@]}")
  status=0
  for recipe in "${recipes[@]}"; do
    "recipe_$recipe"
  done
  exit "$status"
}
