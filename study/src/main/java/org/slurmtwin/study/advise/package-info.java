/** Finds the settings that are worth changing, from a cluster and its history alone. */
@NullMarked
package org.slurmtwin.study.advise;

import org.jspecify.annotations.NullMarked;
