export const appraise = (model, post, record, embeddings) => model.predict([{ post, record, embeddings }])[0];
