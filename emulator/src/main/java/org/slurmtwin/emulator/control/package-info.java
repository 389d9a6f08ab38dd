/** twinctl, by which a test steers the cluster. */
@NullMarked
package org.slurmtwin.emulator.control;

import org.jspecify.annotations.NullMarked;
