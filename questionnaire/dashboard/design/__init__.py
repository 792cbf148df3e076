"""The pages that edit and preview a protocol."""
