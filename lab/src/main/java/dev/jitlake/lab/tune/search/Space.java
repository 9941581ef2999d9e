package dev.jitlake.lab.tune.search;

import java.util.List;
import java.util.Map;

/**
 * Where to search.
 *
 * @param moves the changes to try, the most promising first
 * @param limits the value in the user's command of each flag that takes any number, and so can be refined
 */
public record Space(List<Candidate> moves, Map<String, Long> limits) {}
