/**
 * What is true, as opposed to what the controller believes. Each package uses only those before it:
 * scenario and random, ha, machine, cloud, power, fault. News goes the other way through observers,
 * which {@link org.slurmtwin.simulator.world.World} connects.
 */
@NullMarked
package org.slurmtwin.simulator.world;

import org.jspecify.annotations.NullMarked;
