"""The Lark grammar of the formula language, installed as data."""
