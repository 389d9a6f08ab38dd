/** What the policies and their guards share. */
@NullMarked
package org.slurmtwin.cloud.internal;

import org.jspecify.annotations.NullMarked;
