package org.slurmtwin.model.cloud;

/**
 * What a description says of Slurm beyond its node arrays. CycleCloud's files give options, from
 * which the generator writes a configuration. Other products' files give a {@link ProductConf}.
 */
public interface SlurmSetup {}
