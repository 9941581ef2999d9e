package dev.jitlake.lab.tune.program;

import java.util.List;

/** The JIT time or code size of one of the VMs that a command started. */
record VmCost(boolean isJmhFork, long amount) {
    /** @param command the VM's command line, or its main class with the arguments */
    static boolean isJmhFork(String command) {
        return command.contains("org.openjdk.jmh.runner.ForkedMain");
    }

    /** The sum over all, or over JMH's forks if there are any: its launcher and its probes are not the program. */
    static double total(List<VmCost> vms) throws RunFailure {
        boolean hasForks = vms.stream().anyMatch(VmCost::isJmhFork);
        long sum = vms.stream()
                .filter(vm -> vm.isJmhFork == hasForks)
                .mapToLong(VmCost::amount)
                .sum();
        if (sum == 0) {
            throw new RunFailure("compiled nothing");
        }
        return (double) sum;
    }
}
