# shellcheck shell=bash
# Sourced by launcher.sh: chooses a collector and a heap that fit the machine, as far as the user has not chosen them.

# find_memory [ROOT] sets $memory_mb to the least of the machine's memory and the limits of this process's control groups.
# It is empty where there is no /proc, as on macOS.
find_memory() {
  local root=${1:-} key value controllers group file
  memory_mb=
  [[ -r $root/proc/meminfo ]] || return 0
  read -r key value _ <"$root/proc/meminfo"
  [[ $key == MemTotal: ]] || return 0
  memory_mb=$((value / 1024))
  [[ -r $root/proc/self/cgroup ]] || return 0
  while IFS=: read -r _ controllers group; do
    [[ -z $controllers || $controllers == memory ]] || continue
    # A container may see its own group at the top, under a name that is the host's.
    while :; do
      for file in "$root/sys/fs/cgroup$group/memory.max" "$root/sys/fs/cgroup/memory$group/memory.limit_in_bytes"; do
        if [[ -r $file ]] && read -r value <"$file" && [[ $value =~ ^[0-9]{1,18}$ ]] && ((value >> 20 < memory_mb)); then
          memory_mb=$((value >> 20))
        fi
      done
      [[ $group == */* ]] || break
      group=${group%/*}
    done
  done <"$root/proc/self/cgroup"
}

# choose_memory sets the arrays $collector and $heap. A JVM refuses to start with two collectors, or with an initial heap
# above the largest, so what the user has set anywhere must be left out here and not just overridden.
# shellcheck disable=SC2034 # The launchers use them.
choose_memory() {
  local option options
  # The heap grows only with what is live. What outlasts one collection mostly lasts its run, so it is not copied twice.
  collector=(-XX:+UseParallelGC)
  heap=(-Xms320m -Xmn90m -XX:+AlwaysTenure -XX:InitialSurvivorRatio=100 -XX:MinSurvivorRatio=100 -XX:GCTimeRatio=4
    -XX:MinHeapFreeRatio=0 -XX:MaxHeapFreeRatio=30 -XX:+UseCondCardMark)
  if [[ -n $memory_mb ]]; then
    # A JVM takes a quarter of the memory at most, and here that is less than the initial heap above.
    ((memory_mb >= 4 * 320)) || heap=(-XX:MaxRAMPercentage=50)
    ((memory_mb >= 4096)) || export JITLAKE_QUERY_MEMORY=${JITLAKE_QUERY_MEMORY:-$((memory_mb / 3))MB}
  fi
  read -r -d '' -a options <<<"${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${JITLAKE_JAVA_OPTS:-} ${_JAVA_OPTIONS:-}" || true
  for option in ${options[@]+"${options[@]}"}; do
    case ${option//[\"\']/} in
      -XX:[+-]Use*GC | -XX:+AggressiveHeap | @* | -XX:Flags=* | -XX:VMOptionsFile=*) collector=() heap=() ;;
      -Xmx*[gGtT] | -Xmx[5-9]??[mM] | -Xmx????*[mM]) ;;
      -Xm[xsn]* | -XX:*RAM*=* | -XX:*HeapSize*=* | -XX:*NewSize=* | -XX:NewRatio=* | -XX:*Tenur* | -XX:*HeapFreeRatio=*) heap=() ;;
    esac
  done
}
