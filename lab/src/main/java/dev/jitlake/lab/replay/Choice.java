package dev.jitlake.lab.replay;

/**
 * What the VM is told for one compile. Two sets of sites that the VM cannot tell apart give equal choices.
 *
 * @param replayFile its text; empty for none
 * @param directive the options of a compiler directive
 */
public record Choice(String replayFile, String directive) {}
