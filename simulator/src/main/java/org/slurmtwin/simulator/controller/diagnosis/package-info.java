/**
 * Why jobs wait and GPUs stand idle. It only reads the controller, and is built when first asked.
 */
@NullMarked
package org.slurmtwin.simulator.controller.diagnosis;

import org.jspecify.annotations.NullMarked;
