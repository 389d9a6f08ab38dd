/** Power saving: when the controller has nodes resumed and suspended. */
@NullMarked
package org.slurmtwin.simulator.controller.power;

import org.jspecify.annotations.NullMarked;
