/** The commands that report on scheduling: sshare, sprio and sdiag. */
@NullMarked
package org.slurmtwin.emulator.scheduling;

import org.jspecify.annotations.NullMarked;
