/**
 * Jupyter notebooks on a lake: starting the server, and showing tables, trees and charts. Only {@link
 * dev.jitlake.notebooks.Chart} belongs to the public API, beside {@link dev.jitlake.api}.
 */
@NullMarked
package dev.jitlake.notebooks;

import org.jspecify.annotations.NullMarked;
