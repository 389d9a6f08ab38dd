/** What the controller believes of each node. */
@NullMarked
package org.slurmtwin.simulator.controller.node;

import org.jspecify.annotations.NullMarked;
