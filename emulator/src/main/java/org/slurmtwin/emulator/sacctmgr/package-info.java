/** {@code sacctmgr}. */
@NullMarked
package org.slurmtwin.emulator.sacctmgr;

import org.jspecify.annotations.NullMarked;
