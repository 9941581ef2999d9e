# shellcheck shell=bash
# Sourced after launcher.sh, by a checkout and by the archive: hands a jitlake command to Spark.

log_settings=${BASH_SOURCE[0]%/*}/log4j2.properties

# read_spark_options ARGUMENT... sets $master and $log, and parts the options for spark-submit from the command.
read_spark_options() {
  submit=() command=() master='' log=off
  while (($#)); do
    case $1 in
      --master=* | --conf=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
      --master | --conf)
        [[ $# -gt 1 && ($1 == --master || $2 == ?*=*) ]] || fail "write --master URL and --conf KEY=VALUE" 2
        [[ $1 != --master ]] || master=$2
        submit+=("$1" "$2")
        shift 2
        ;;
      *)
        [[ $1 != --verbose ]] || log=info
        command+=("$1")
        shift
        ;;
    esac
  done
}

# check_spark refuses a JDK, or a Spark in SPARK_HOME, that the jar cannot run on.
check_spark() {
  find_jdk
  ((${jdk_release:?} == 17 || jdk_release == 21)) ||
    fail "Spark 4.1 runs on JDK 17 or 21, and this is $jdk_release; set JAVA_HOME to one of those"
  [[ -n ${SPARK_HOME:-} ]] || return 0
  [[ -x $SPARK_HOME/bin/spark-submit ]] || fail "there is no $SPARK_HOME/bin/spark-submit; set SPARK_HOME to a Spark 4.1"
  compgen -G "$SPARK_HOME/jars/spark-core_2.13-4.[1-9]*.jar" >/dev/null ||
    fail "the Spark in $SPARK_HOME is not 4.1 or a later 4.x; set SPARK_HOME to one"
}

# application_of JAR sets $application to the arguments of spark-submit, and $logging to the options of its JVM.
application_of() {
  logging=(-Dlog4j2.configurationFile="$log_settings" -Djitlake.spark.log="$log")
  application=(${submit[@]+"${submit[@]}"} --name jitlake "$1" "${command[@]}")
  # Spark would otherwise look up this machine's name, and listen on its address.
  [[ ${master:-${SPARK_HOME:-local}} != local* ]] || export SPARK_LOCAL_IP=${SPARK_LOCAL_IP:-127.0.0.1}
}

# submit_jar JAR replaces this shell with the spark-submit of SPARK_HOME.
submit_jar() {
  application_of "$1"
  [[ -f ${SPARK_CONF_DIR:-$SPARK_HOME/conf}/log4j2.properties ]] ||
    SPARK_SUBMIT_OPTS="\"${logging[0]}\" ${logging[1]} ${SPARK_SUBMIT_OPTS:-}"
  # spark-submit puts an -Xmx of its own after these options.
  [[ ! " ${JITLAKE_JAVA_OPTS:-}" =~ .*[[:space:]]-Xmx([0-9]+[kKmMgGtT]) ]] || export SPARK_DRIVER_MEMORY=${BASH_REMATCH[1]}
  export SPARK_SUBMIT_OPTS="${SPARK_SUBMIT_OPTS:-} \"-Djitlake.home=${home:?}\" ${JITLAKE_JAVA_OPTS:-}"
  exec "$SPARK_HOME/bin/spark-submit" "${application[@]}"
}
