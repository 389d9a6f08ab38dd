/** What a scenario can have happen, as typed values: faults, and what an administrator does. */
@NullMarked
package org.slurmtwin.simulator.action;

import org.jspecify.annotations.NullMarked;
