/** The accounting database as the controller holds it: associations, QOS, usage and limits. */
@NullMarked
package org.slurmtwin.simulator.controller.accounting;

import org.jspecify.annotations.NullMarked;
