/**
 * What every other package stands on: {@link dev.factmill.base.Settings}, the Spark session,
 * progress, JSON, and {@link dev.factmill.base.InputException}, the one exception for faults in the
 * user's input.
 */
package dev.factmill.base;
