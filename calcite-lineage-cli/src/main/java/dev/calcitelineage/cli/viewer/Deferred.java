package dev.calcitelineage.cli.viewer;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a bulky component of the page's data. The page parses it only when it is first read, and
 * holds equal values once. No such value may hold another.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Deferred {}
