/** {@code scontrol}. */
@NullMarked
package org.slurmtwin.emulator.scontrol;

import org.jspecify.annotations.NullMarked;
