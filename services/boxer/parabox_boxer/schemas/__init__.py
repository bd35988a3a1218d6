"""The lexical schemas: how a word's layers and arguments make its meaning."""
