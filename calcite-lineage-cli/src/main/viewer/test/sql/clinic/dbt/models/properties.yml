version: 2
models:
  - name: reminders
    columns:
      - name: phone
        tags: [contact]
