/** The hosts of the controllers, their takeovers, and the services that they depend on. */
@NullMarked
package org.slurmtwin.simulator.world.ha;

import org.jspecify.annotations.NullMarked;
