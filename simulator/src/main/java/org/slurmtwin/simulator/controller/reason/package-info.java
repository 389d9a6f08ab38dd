/** Why a job is pending. */
@NullMarked
package org.slurmtwin.simulator.controller.reason;

import org.jspecify.annotations.NullMarked;
