# shellcheck shell=bash
# Sourced by the launchers of a checkout, once they have set $home: builds a module when the sources have changed.

# shellcheck source=cli/src/main/launcher.sh
source "${home:?}/cli/src/main/launcher.sh"

is_built() {
  [[ -f $build/stamp && -z $(find "$home/pom.xml" "$home"/*/pom.xml "$home"/*/src/main "$home/datasets/jit.jfc" \
    "$home"/notebooks/*.ipynb -newer "$build/stamp" -print -quit) ]]
}

rebuild() {
  local output
  command -v mvn >/dev/null || fail "the first run builds $product and needs Maven (mvn) on the PATH"
  echo "jitlake: building $product (on first use, and after the sources change)"
  rm -rf "$build" "$home/cli/target/lib" "$home"/cli/target/jitlake-cli-*.jar && mkdir -p "$build" &&
    touch "$build/started" || exit
  # Shown only on failure, since Maven's own libraries draw warnings from a new JDK.
  output=$(cd "$home" && mvn -B -q -Dquick -Dmaven.test.skip -Dstyle.color=never -pl "$module" -am package 2>&1) || {
    echo "$output"
    fail "Maven could not build $product; mend what it says above"
  }
  "$keep" && mv "$build/started" "$build/stamp" || exit
}

# ensure_built MODULE PRODUCT FOLDER KEEP: messages call the result PRODUCT, and the function KEEP copies it to FOLDER,
# out of the way of other Maven runs.
ensure_built() {
  local module=$1 product=$2 build=$3 keep=$4
  ensure "$home/target" is_built rebuild ||
    fail "$product must be built, and $home is read-only; run this once as a user who can write there, or in a copy"
}
