package main

// A comment only mentions gpt-3.5-turbo, so it gets a hover and no finding.
const titleModel = "gpt-4o-mini"
