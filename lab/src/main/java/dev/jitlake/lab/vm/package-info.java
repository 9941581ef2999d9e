/**
 * The controller of a VM that is held still, in which methods are compiled again: an Experiment visits each such VM as a
 * LiveVm. It reads the VM's compiler threads through /proc and their own logs, so it needs Linux.
 */
@NullMarked
package dev.jitlake.lab.vm;

import org.jspecify.annotations.NullMarked;
