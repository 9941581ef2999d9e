/**
 * What the {@code lake} commands do: status, verify, compact, drop, restore, label, tag and vacuum. Each changes a
 * lake only through a {@code Transaction}.
 */
@NullMarked
package dev.jitlake.lake.upkeep;

import org.jspecify.annotations.NullMarked;
