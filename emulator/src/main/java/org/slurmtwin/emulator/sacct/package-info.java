/** {@code sacct}. */
@NullMarked
package org.slurmtwin.emulator.sacct;

import org.jspecify.annotations.NullMarked;
