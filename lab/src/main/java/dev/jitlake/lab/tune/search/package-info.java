/**
 * Chooses among candidates by racing them against the default, and confirms the choice on fresh runs. It sees only a
 * {@link dev.jitlake.lab.tune.search.Bench}, and decides by its trials, its clock and a seed, so a tuning can be replayed.
 */
@NullMarked
package dev.jitlake.lab.tune.search;

import org.jspecify.annotations.NullMarked;
