"""Making certificates, and keeping them in folders. Checking one is the business of `verifier`."""
