/** The messages between the controller and its nodes. */
@NullMarked
package org.slurmtwin.simulator.controller.rpc;

import org.jspecify.annotations.NullMarked;
