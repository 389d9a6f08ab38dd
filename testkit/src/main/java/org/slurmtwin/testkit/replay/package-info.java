/** Saves the scenario of a failed test, so that it can be played again. */
@NullMarked
package org.slurmtwin.testkit.replay;

import org.jspecify.annotations.NullMarked;
