/** What a scenario tells the world: its settings and events. */
@NullMarked
package org.slurmtwin.simulator.world.scenario;

import org.jspecify.annotations.NullMarked;
