/** PreemptMode=GANG: which of the jobs that hold the same CPUs runs, and which are suspended. */
@NullMarked
package org.slurmtwin.simulator.controller.gang;

import org.jspecify.annotations.NullMarked;
