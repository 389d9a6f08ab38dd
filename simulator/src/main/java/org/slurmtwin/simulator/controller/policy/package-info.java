/** The rules that both schedulers obey: priorities, limits, licences and reservations. */
@NullMarked
package org.slurmtwin.simulator.controller.policy;

import org.jspecify.annotations.NullMarked;
