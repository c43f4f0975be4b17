// Package lm is a backoff n-gram language model, queried in place.
//
// # Using a model
//
// [Open] maps a saved model, or the one in a translator's file. [File.Score] scores a sentence of strings.
// For speed, look each word up once in File.Words, and pass ids to [Model.Advance] or [Model.ScoreSentences].
//
// # Making a model
//
// [ReadARPA] and package kneserney give a [Listing]. [Listing.WriteARPA] writes it as text,
// and [Listing.Build] makes it a model that can be queried and saved.
//
// # For a decoder
//
// Only a program that has a search or a model file of its own needs the rest. [Join] and [Bigram] put a phrase after
// a history, and a [Joiner] concatenates [Fragment] values in a chart. [Build], [Load] and [Model.Store] make and
// keep a model whose vocabulary lies elsewhere.
package lm
