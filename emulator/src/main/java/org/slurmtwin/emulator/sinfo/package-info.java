/** {@code sinfo}. */
@NullMarked
package org.slurmtwin.emulator.sinfo;

import org.jspecify.annotations.NullMarked;
