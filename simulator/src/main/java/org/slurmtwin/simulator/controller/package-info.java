/**
 * What slurmctld believes and does. {@link org.slurmtwin.simulator.controller.Controller} is its
 * face to the world; the {@code Wiring} classes build one daemon from the parts in the packages
 * below, and no part knows them.
 */
@NullMarked
package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.NullMarked;
