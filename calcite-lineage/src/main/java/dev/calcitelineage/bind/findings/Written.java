package dev.calcitelineage.bind.findings;

import dev.calcitelineage.model.Span;

/** The SQL that computes a column, and its place. */
public record Written(String expression, Span span) {}
