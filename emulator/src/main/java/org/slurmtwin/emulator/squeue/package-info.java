/** {@code squeue}. */
@NullMarked
package org.slurmtwin.emulator.squeue;

import org.jspecify.annotations.NullMarked;
