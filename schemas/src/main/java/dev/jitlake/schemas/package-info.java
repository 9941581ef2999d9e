/** Declares each table and column once, as a row class. It also holds the hashes behind ids and the vocabulary of
 * reason classes, and what all modules share: failures and temporary files.
 */
@NullMarked
package dev.jitlake.schemas;

import org.jspecify.annotations.NullMarked;
